from importlib.util import find_spec

# The learner is an extra. `.ci/run` installs it.
collect_ignore = [] if find_spec("torch") else ["learn"]
