"""The evaluators in float64.

The code here picks a method, iterates and sums. Every formula and coefficient that it uses is in
`haarlab_numerics.generated`.
"""
