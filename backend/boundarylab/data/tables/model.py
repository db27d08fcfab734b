"""What the stages of reading a table hand to one another, and what the page gets in the end."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, GetPydanticSchema

from boundarylab.algorithms.run import Clock
from boundarylab.catalog.problem import Task
from boundarylab.limits import MAX_FILE_BYTES

MAX_CELLS = MAX_FILE_BYTES // 2  # The most that a full table can hold: a character and a delimiter for each cell.
MAX_LINES = 1_000_000  # Each line costs time and memory however short it is, and a sample takes only 20,000.
MAX_ROWS = MAX_LINES + 1  # The last line need not end.
MAX_COLUMNS = 5_000
MAX_TICKS = 30

Cell = str | float
"""Text as the file spells it, or a number that a workbook stores as a number."""

Kind = Literal["number", "time", "text"]
Decimal = Literal["point", "comma"]
DateOrder = Literal["dmy", "mdy", "ymd"]
Delimiter = Literal["comma", "semicolon", "tab", "bar", "space"]
Encoding = Literal[
    "utf_8", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258", "cp874",
    "cp932", "gb18030", "cp950", "cp949", "mac_roman",
]  # fmt: skip

# Millions of numbers take a quarter of the memory in an array. In JSON it is a list, and NaN is null.
Values = Annotated[
    NDArray[np.float64] | list[str | None],
    GetPydanticSchema(lambda _, schema_of: schema_of(list[float | None] | list[str | None])),
]


class Options(BaseModel):
    """What the person says about a file. Whatever is left unsaid is worked out from the file."""

    sheet: str | None = Field(None, description="The sheet of a workbook. Default: the first that holds a table.")
    header: bool | None = Field(None, description="Whether the table's first row names the columns.")
    header_line: int | None = Field(None, description="The line that names the columns.")
    skip: set[int] = Field(set(), description="Lines to leave out.")
    keep: set[int] = Field(set(), description="Lines that are data, though they look like a title or a total.")
    decimal: Decimal | None = Field(None, description="The decimal mark, for numbers such as 1,234.")
    dates: DateOrder | None = Field(None, description="The order of day, month and year, for dates such as 01/02/24.")
    usual_decimal: Decimal | None = Field(None, description="What to assume, and still ask, if `decimal` is in doubt.")
    usual_dates: DateOrder = Field("dmy", description="What to assume, and still ask, if `dates` is in doubt.")
    delimiter: Delimiter | None = Field(None, description="What separates the cells of a text file.")
    encoding: Encoding | None = Field(None, description="The character set of a text file.")


@dataclass(slots=True)
class Row:
    line: int
    cells: list[Cell]


@dataclass(frozen=True)
class Question:
    """The file can be read in several ways. It was read as `chosen`; send it with `?parameter=value` for another."""

    parameter: str
    text: str
    chosen: str
    choices: list[dict[Literal["value", "label"], str]]


@dataclass
class Reading:
    """One reading of a file: what is known so far, and what the person should hear about it."""

    options: Options
    clock: Clock
    delimiter: Delimiter | None = None
    comments: set[int] = field(default_factory=set)
    """Lines that cannot be the header."""
    is_own_export: bool = False
    outcome: str | None = None
    """The class column, if the file itself says which."""
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    def ask(self, parameter: str, text: str, chosen: str, labels: dict[str, str]) -> None:
        if all(question.parameter != parameter for question in self.questions):
            self.questions.append(Question(parameter, text, chosen, [{"value": v, "label": labels[v]} for v in labels]))


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    values: Values
    distinct: int
    missing: int
    can_be_axis: bool
    can_be_class: bool
    order: list[str] | None = None
    unread: int = 0
    is_id: bool = False


@dataclass(frozen=True)
class Guess:
    """Indices into the table's columns."""

    x: int | None
    y: int | None
    label: int | None
    test: int | None


@dataclass(frozen=True)
class Line:
    """A line of the file, and the row of the table that it became, if any."""

    line: int
    text: str
    row: int | None


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    rows: int
    header: bool
    header_line: int | None
    lines: list[Line]
    guess: Guess
    task: Task | None
    notes: list[str]
    questions: list[Question]
    sheets: list[str]
    sheet: str | None
    delimiter: Delimiter | None
