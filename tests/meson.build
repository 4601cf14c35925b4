test_env = environment(
  {
    'G_DEBUG': 'gc-friendly',
    'G_SLICE': 'always-malloc',
    'G_TEST_BUILDDIR': meson.current_build_dir(),
    'G_TEST_SRCDIR': meson.current_source_dir(),
    'LC_ALL': 'C.UTF-8',
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(
      meson.current_source_dir() / 'lsan.supp',
    ),
    # Without this, undefined behaviour is printed and the test still passes.
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  },
)

subdir('support')

if get_option('gui')
  subdir('app')
endif
