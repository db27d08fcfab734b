"""The topic "Many classes": each two-class machine alone, and how they combine."""

from functools import partial

from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.svm.classifier import FittedClassifier
from boundarylab.catalog.svm.params import SCHEMES
from boundarylab.catalog.topic import Index
from boundarylab.catalog.words import count

_MOST_BUTTONS = 6


def explain_classes(fitted: FittedClassifier, look: Look, *, member: Index | None = None) -> Explanation:
    if len(fitted.pairs) == 1:
        advice = "Two classes need only one machine. Draw a third class to see several machines combine."
        return Explanation([blocks.text(advice, lead=True)])

    member = None if member is None else fitted.member(member)
    scheme = fitted.params.multiclass
    schemes = [
        blocks.button(name, {"params": {"multiclass": key}, "look": {"member": None}}, current=key == scheme)
        for key, name in SCHEMES.items()
    ]
    together = blocks.button("All machines together", {"look": {"member": None}}, current=member is None)
    lead, note = _about_all(fitted) if member is None else _about_one(fitted, member)
    told = [
        blocks.buttons("Train", schemes),
        blocks.text(lead, lead=True),
        _strip(fitted, look, member),
        blocks.buttons("Show", [together]),
        blocks.text(note),
    ]
    if member is None:
        return Explanation(told, fitted.combined(look, show_undecided=True))
    machine = fitted.machines(look.step)[member]
    rings = fitted.rings(look.view, machine.support, machine.alpha)
    return about_one_machine(fitted, look, member, told, [*fitted.alone(member, look.view, look.step), rings])


def about_one_machine(
    fitted: FittedClassifier, look: Look, member: int, told: list[Block], picture: list[Mark]
) -> Explanation:
    """If it is one of several: named, answering for itself, and with the classes that it never saw faded."""
    if len(fitted.pairs) == 1:
        return Explanation(told, picture)
    positive, negative = fitted.pairs[member]
    faded = [] if negative is None else [marks.point_styles([], classes=[negative, positive])]
    return Explanation(told, picture + faded, fitted.title(member), partial(fitted.why_alone, member, look))


def _about_all(fitted: FittedClassifier) -> tuple[str, str]:
    n = len(fitted.pairs)
    if fitted.params.multiclass == "ovo":
        return (
            f"Each of {n} machines knows one pair of classes, and the class with the most votes wins.",
            "Grey is where the vote is tied. There the class with the greatest summed confidence wins.",
        )
    return (
        f"Each of {n} machines tells one class from all the rest, and the highest value wins.",
        "Grey is where no machine claims the place, or several do. The highest value still wins.",
    )


def _about_one(fitted: FittedClassifier, member: int) -> tuple[str, str]:
    positive, negative = fitted.names(member)
    lead = f"This machine tells {positive} from {negative}, and nothing more."
    if fitted.params.multiclass == "ovo":
        return lead, "It never saw the faded points, yet it votes on them too."
    return lead, f"It claims the coloured region for {positive}, and has no opinion on who owns the rest."


def _strip(fitted: FittedClassifier, look: Look, member: int | None) -> Block:
    page = blocks.page_of(member or 0, len(fitted.pairs))
    machines = fitted.machines(look.step)
    small = look.view.at(blocks.THUMBNAIL_RESOLUTION)
    items = [
        blocks.thumbnail(
            fitted.title(k), count(len(machines[k].support), "vector"),
            fitted.alone(k, small, look.step, margins=False), {"look": {"member": k}}, current=k == member,
        )
        for k in page
    ]  # fmt: skip
    return blocks.strip(
        items,
        earlier={"look": {"member": page.start - 1}} if page.start else None,
        later={"look": {"member": page.stop}} if page.stop < len(fitted.pairs) else None,
    )


def machine_picker(fitted: FittedClassifier, member: int) -> list[Block]:
    """Buttons to choose among the machines, if there are several; of very many, the nearest few."""
    n = len(fitted.pairs)
    if n == 1:
        return []
    shown = range(n) if n <= _MOST_BUTTONS else [(member + offset) % n for offset in range(-2, 3)]
    choices = [blocks.button(fitted.title(k), {"look": {"member": k}}, current=k == member) for k in shown]
    return [blocks.buttons("Machine" if n <= _MOST_BUTTONS else f"Machine {member + 1} of {n}", choices)]
