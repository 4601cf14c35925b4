diagnoses_lib = static_library(
  'assay-test-diagnoses',
  'diagnoses.c',
  dependencies: [test_support_dep, rules_dep],
)

foreach topic : [
  'built-in-changes',
  'built-in-rules',
  'engine',
  'expressions',
  'facts',
  'limits',
  'manual',
  'perfexplorer-facts',
  'rule-files',
  'translation',
]
  program = executable(
    'test-' + topic,
    'test-' + topic + '.c',
    link_with: diagnoses_lib,
    dependencies: [test_support_dep, rules_dep],
  )
  test(
    topic,
    program,
    depends: decimal_comma_locale,
    env: test_env,
    protocol: 'tap',
    suite: 'rules',
    timeout: 240,
  )
endforeach
