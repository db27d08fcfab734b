"""A person's file becomes a table, and chosen columns of a table become points.

    bytes → rows (`text`, `workbook`) → cells in columns (`header`, `body`)
          → numbers and text (`numbers`, `decimals`, `columns`) → a first choice of axes (`guess`)

`reader` runs those stages, and `points` takes over once the person has chosen.
"""
