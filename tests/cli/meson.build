# Built here because few machines have it installed.
decimal_comma_locale = custom_target(
  output: 'de_DE.UTF-8',
  command: [find_program('localedef'), '--inputfile=de_DE', '--charmap=UTF-8', '@OUTPUT@'],
  build_by_default: true,
)
