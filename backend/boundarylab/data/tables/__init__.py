"""A person's file becomes a table, and chosen columns of a table become points.

    bytes → rows (`text`, `arff`, `workbook`) → the rows that are data (`header`, `names`, `body`)
          → numbers, dates and text (`cells`, `columns`) → a first choice of axes (`guess`)

`reader` runs those stages, and `points` takes over once the person has chosen.
"""
