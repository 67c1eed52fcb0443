from tests.dialects.conftest import generate, refusal

__all__ = ["generate", "refusal"]
