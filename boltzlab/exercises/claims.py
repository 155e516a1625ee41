"""What a lesson's text says about a result, checked where it is said."""

import os


def claim(holds: object, statement: str) -> None:
    """Say so if the text's `statement` is untrue of this run. The lesson goes on, since a student may change anything.

    The tests and `make refresh` set BOLTZLAB_STRICT, and there a broken claim is an error.
    """
    if holds:
        return
    sentence = f"The text expects that {statement}. With these settings and this seed, that is not what happened."
    if os.environ.get("BOLTZLAB_STRICT"):
        raise AssertionError(sentence)
    print(sentence)
