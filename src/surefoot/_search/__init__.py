"""Find which surfaces of a level lead to which, by running the real tick on a probe.

It knows nothing of goals or reports. Its caller says which surfaces and markers are targets.
"""
