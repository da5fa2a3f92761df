"""The closed forms that become evaluators.

Each public module here defines `formulas()`, which yields `Formula` and `Table` objects.
`haarlab generate` finds it, and writes `haarlab_numerics/generated/<module>_<target>.py`.
"""
