"""What makes the estimators fast, and their error bars honest.

No lesson needs any of it, and none of it is public. `simulate_im` enters by batches,
and `estimate_im` and `optimal_split` by sampler and search.
docs/numerics.md has a line on each module.
"""
