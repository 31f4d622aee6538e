"""Spreadsheets of plays. The importer is sure, or it asks.

`grid` finds the table, `plan` gives each column a role, and `reading` applies the plan. Wherever a sheet
could mean two things, a step notes a question and goes on with one reading, to have something to show.
"""
