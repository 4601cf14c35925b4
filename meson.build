project(
  'assay',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized', 'b_pch=false'],
)

app_id = 'org.assay.Assay'
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
gio_unix_dep = dependency('gio-unix-2.0', include_type: 'system')
pangocairo_dep = dependency('pangocairo', version: '>= 1.50', include_type: 'system')
isal_dep = dependency('libisal')
dw_dep = dependency('libdw', include_type: 'system')
elf_dep = dependency('libelf', include_type: 'system')
zstd_dep = dependency('libzstd')
expat_dep = dependency('expat')
json_dep = dependency('yajl', include_type: 'system')
sqlite_dep = dependency('sqlite3', version: '>= 3.35', include_type: 'system')
papi_dep = dependency('papi', include_type: 'system')
demangler_dep = cc.find_library('iberty', has_headers: 'libiberty/demangle.h')
math_dep = cc.find_library('m')

# libotf has no pkg-config file, and Debian renames it, since a font library has the same name.
otf_lib = cc.find_library('open-trace-format', required: get_option('otf').disabled() ? get_option('otf') : false)
if not otf_lib.found()
  otf_lib = cc.find_library('otf', required: get_option('otf'))
endif
otf_dep = dependency('', required: false)
if otf_lib.found()
  otf_args = []
  otfconfig = find_program('otfconfig', required: false)
  if otfconfig.found()
    foreach flag : run_command(otfconfig, '--includes', check: true).stdout().split()
      otf_args += '-isystem' + flag.substring(2)
    endforeach
  endif
  otf_dep = declare_dependency(dependencies: otf_lib, compile_args: otf_args)
  add_project_arguments('-DASSAY_HAS_OTF', language: 'c')
endif

otf2_dep = dependency('otf2', version: '>= 3.0', include_type: 'system', required: get_option('otf2'))
if otf2_dep.found()
  add_project_arguments('-DASSAY_HAS_OTF2', language: 'c')
endif

# Debian's PyGObject is for the system's Python, which need not be the first on the path.
python = find_program('/usr/bin/python3', 'python3', required: get_option('python'))
introspection_dep = dependency('gobject-introspection-1.0', required: get_option('python'))
has_python = python.found() and introspection_dep.found()

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Assay"',
  '-DGETTEXT_PACKAGE="assay"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    # Callbacks have fixed signatures, and GLib's tables leave their last fields out.
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

subdir('data')
subdir('docs')
subdir('po')
subdir('rules')
if get_option('gui')
  subdir('icons')
  subdir('ui')
endif
subdir('src')
if get_option('tests')
  subdir('tests')
endif
