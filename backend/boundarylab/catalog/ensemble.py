"""What the forest and AdaBoost share: a row of trees, of which step t has the first t + 1."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Bools, Floats
from boundarylab.algorithms.run import may_pause
from boundarylab.algorithms.tree.flowchart import Flowchart
from boundarylab.algorithms.voting import tally, whole_votes
from boundarylab.boundaries import marks, outlines
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.boundaries.votes import VoteMap
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Answers, Fitted, Look
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count

_FAINT_MEMBERS = 30


class Voter(Protocol):
    @property
    def flowchart(self) -> Flowchart: ...
    @property
    def ballot(self) -> NDArray[Any]: ...


class Ensemble(Fitted):
    def __init__(self, problem: Problem, members: Sequence[Voter], says: Sequence[float]) -> None:
        self.problem, self.n_steps, self._voters = problem, len(members), members
        self.flowcharts = [member.flowchart for member in members]
        self.says, self.votes = np.array(says, dtype=np.float64), whole_votes(says)
        self._map = VoteMap(self.flowcharts, self.votes, len(problem.classes))

    @abstractmethod
    def average(self, ballots: Floats) -> Floats:
        """One value a place, from the first members' answers in regression."""

    def ballots(self, xy: Floats, n_members: int) -> NDArray[Any]:
        """The first members' answers, as [member, place]."""
        ballots = np.empty((n_members, len(xy)), dtype=np.int8 if self.problem.classifying else np.float64)
        for row, voter in zip(ballots, self._voters, strict=False):
            may_pause()
            row[:] = voter.ballot if xy is self.problem.xy else voter.flowchart.predict(xy)
        return ballots

    def decide(self, ballots: NDArray[Any]) -> Answers:
        if not self.problem.classifying:
            return self.average(ballots)
        return np.asarray(tally(ballots, self.votes[: len(ballots)], len(self.problem.classes)).argmax(axis=1))

    def predict(self, xy: Floats, step: int) -> Answers:
        return self.decide(self.ballots(xy, step + 1))

    def predictor(self, xy: Floats) -> Callable[[int], Answers]:
        ballots = self.ballots(xy, self.n_steps)
        return lambda step: self.decide(ballots[: step + 1])

    def grid(self, view: View, step: int) -> Answers:
        if self.problem.classifying:
            return self._map.count(view, step + 1)[0]
        return np.tile(self.predict(view.pixels()[: view.resolution], step), (view.resolution, 1))

    def combined(self, view: View, step: int, *, with_members: bool = False) -> list[Mark]:
        """The vote, shaded by its lead; or the average, with the latest members faint behind it."""
        if self.problem.classifying:
            winner, lead = self._map.count(view, step + 1)
            return [
                marks.raster(winner, lead, smooth=False),
                marks.lines(view, outlines.pixel_borders(view, winner), "boundary"),
            ]
        along = view.along_x()
        ballots = self.ballots(along, step + 1)
        faint = marks.joined(_corners(along, ballot) for ballot in ballots[-_FAINT_MEMBERS:] if with_members)
        fit = np.column_stack([along[:, 0], self.average(ballots)])
        return [marks.lines(view, faint, "faint"), marks.lines(view, fit, "fit")]

    def alone(self, member: int, view: View, style: marks.LineStyle = "boundary") -> list[Mark]:
        """One member's own regions and then its line; in regression just the line."""
        if not self.problem.classifying:
            along = view.along_x()
            curve = _corners(along, self.flowcharts[member].predict(along))
            return [marks.lines(view, curve, "fit" if style == "boundary" else style)]
        winner, _ = VoteMap([self.flowcharts[member]], whole_votes([1]), len(self.problem.classes)).count(view, 1)
        return [marks.raster(winner, smooth=False), marks.lines(view, outlines.pixel_borders(view, winner), style)]

    def chosen(self, look: Look) -> int | None:
        """The member that the student picked, if it exists yet."""
        return look.member if look.member is not None and look.member <= look.step else None

    def strip(self, look: Look, noun: str, note: Callable[[int], str]) -> Block:
        """The members' own pictures. Choosing one shows it alone, and choosing it again shows them all."""
        chosen, small = self.chosen(look), look.view.at(blocks.THUMBNAIL_RESOLUTION)
        page = blocks.page_of(chosen if chosen is not None else look.step if look.stepping else 0, look.step + 1)

        def choose(member: int | None) -> blocks.Action:
            return {"look": {"member": member, "root": None}}

        items = [
            blocks.thumbnail(
                f"{noun} {t + 1}",
                note(t),
                self.alone(t, small),
                choose(None if t == chosen else t),
                current=t == chosen,
            )
            for t in page
        ]
        earlier = choose(page.start - 1) if page.start else None
        return blocks.strip(items, earlier=earlier, later=choose(page.stop) if page.stop <= look.step else None)

    def size(self, step: int) -> str:
        leaves = sum(flowchart.n_leaves for flowchart in self.flowcharts[: step + 1])
        return f"{count(step + 1, 'tree')}, {count(leaves, 'leaf', 'leaves')}"

    @property
    def nbytes(self) -> int:
        # A ballot is held by its member and again by the predictor.
        return super().nbytes + sum(13 * len(voter.flowchart.left) + 2 * voter.ballot.nbytes for voter in self._voters)


def _corners(along: Floats, heights: Floats) -> Floats:
    """A sampled staircase without the places in the middle of its level stretches."""
    level: Bools = np.pad(heights[1:] == heights[:-1], 1)
    return np.column_stack([along[:, 0], heights])[~(level[1:] & level[:-1])]
