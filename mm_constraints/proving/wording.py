"""What `mm prove` found, in words and in JSON."""

from mm_constraints.game.proof import Proof
from mm_constraints.game.stored.json_form import Json
from mm_constraints.game.strategy import Move
from mm_constraints.proving.prove_static import StaticBounds
from mm_constraints.proving.saving import Saved
from mm_constraints.support.phrases import counted


def interval_in_words(lower: int | None, upper: int | None, noun: str = "guess") -> str:
    """
    >>> [interval_in_words(*bounds) for bounds in [(5, 5), (7, 9), (7, None), (None, 9)]]
    ['5 guesses', 'from 7 to 9 guesses', 'at least 7 guesses', 'at most 9 guesses']
    """
    if upper is None:
        return f"at least {counted(lower or 0, noun)}"
    extent = "at most " if lower is None else "" if lower == upper else f"from {lower} to "
    return extent + counted(upper, noun)


def proof_lines(proof: Proof) -> list[str]:
    """Only bounds that meet, and have both passed the checker, are called exact."""
    exactly = "exactly " if proof.status == "optimal" and proof.verified else ""
    interval = interval_in_words(proof.lower, proof.upper)
    lines = [f"{proof.game}: the worst case is {exactly}{interval}{_unchecked(proof)}."]
    if proof.status == "bounded":
        lines.append(f"That is what is found so far: {proof.remark or 'the search was cut short'}.")
    elif proof.remark:
        lines.append(f"Note that {proof.remark}.")
    if proof.refutation_lower is not None:
        shown = counted(proof.refutation_lower, "guess")
        lines.append(
            f"Only the search vouches for the lower bound. The proof shows at least {shown}."
        )
    if proof.strategy and isinstance(root := proof.strategy.nodes[proof.strategy.root], Move):
        lines.append(f"A strategy of {proof.upper} opens with {root.guess}.")
    return lines


def _unchecked(proof: Proof) -> str:
    if proof.lower_verified:
        return "" if proof.upper_verified or proof.upper is None else " (upper bound unchecked)"
    return " (lower bound unchecked)" if proof.upper_verified else " (unchecked)"


def saved_line(saved: Saved, asked_for: str) -> str:
    if saved.path != asked_for:
        return f"Wrote {saved.path}. An unfinished run does not replace the proof in {asked_for}."
    if saved.keeps_earlier_bounds:
        interval = interval_in_words(saved.file.lower, saved.file.upper)
        return f"{saved.path} keeps the better bounds that it had, and claims {interval}."
    gap = ", which claims the upper bound only" if saved.file.lower is None else ""
    return f"Wrote {saved.path}{gap}."


def proof_to_json(proof: Proof) -> Json:
    keys = "status", "lower", "upper", "remark", "verified", "lower_verified", "upper_verified"
    return {key: getattr(proof, key) for key in (*keys, "refutation_lower")}


def no_bounds_to_json(status: str, remark: str | None = None) -> Json:
    return {"status": status, "lower": None, "upper": None, "remark": remark, "verified": False}


def static_lines(found: StaticBounds) -> list[str]:
    interval = interval_in_words(found.lower, found.upper, "question")
    lines = [f"{found.game}, static: the worst case is {interval} (lower bound unchecked)."]
    if found.status == "bounded":
        lines.append("That is what is found so far. A longer --time-limit, or inf, may close it.")
    if found.questions:
        lines.append(f"Ask {', '.join(found.questions)}.")
    return lines


def static_to_json(found: StaticBounds) -> Json:
    keys = "status", "lower", "upper", "questions"
    return {key: getattr(found, key) for key in keys} | {"verified": False}
