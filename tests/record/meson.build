# Neither is under test, and a sanitizer's own work would count as the command's.
plain = ['b_sanitize=none']
record_aids = [
  executable('workload', 'workload.c', dependencies: dependency('threads'), override_options: plain),
  shared_module('fake-counters', 'fake-counters.c', dependencies: dependency('dl'), override_options: plain),
]
