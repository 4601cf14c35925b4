record_dep = formats_dep
