"""What the evaluators that `haarlab derive` writes stand on. It holds no formula of any model.

A standalone evaluator carries a copy of the modules that it imports from here, in one namespace.
So they import names and not modules, no two define one name, and only `in_balls` may use Arb.
"""
