longer_package = [custom_target(output: '_analyses.py', command: longer_writer, capture: true, build_by_default: true)]
foreach file : package_sources + [package_core]
  longer_package += fs.copyfile(file)
endforeach
