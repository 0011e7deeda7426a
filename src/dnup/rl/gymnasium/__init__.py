"""What ``gymnasium.make`` and ``make_vec`` call, under names that a saved ``EnvSpec`` can keep."""

from dnup._core.errors import needs as _needs

with _needs("gymnasium"):
    from dnup.rl.gymnasium._learner import LearnerEnv
    from dnup.rl.gymnasium._vector import make_vector_env

__all__ = ["LearnerEnv", "make_vector_env"]
