"""Prints sqlglot's column lineage of the generated warehouse: python bench/peer.py FOLDER"""

import json
import sys
from pathlib import Path

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, build_scope
from sqlglot.schema import MappingSchema


def sources_of(scope):
    """Each scope is walked once, which is much quicker than sqlglot.lineage for each column."""
    inner = {
        alias: sources_of(source)
        for alias, (_, source) in scope.selected_sources.items()
        if isinstance(source, Scope)
    }

    def behind(column):
        if column.table in inner:
            return inner[column.table][column.name]
        table = scope.sources[column.table]
        return {f"{table.db}.{table.name}.{column.name}"}

    return {
        output.alias_or_name: set().union(*map(behind, output.find_all(exp.Column)))
        for output in scope.expression.selects
    }


schema = MappingSchema(dialect="databricks")
lineage = {}
for layer in ("bronze", "silver", "gold"):
    for path in sorted(Path(sys.argv[1], layer).glob("*.sql")):
        create = sqlglot.parse_one(path.read_text(), dialect="databricks")
        if create.expression:
            query = qualify(create.expression, schema=schema, dialect="databricks")
            columns = sources_of(build_scope(query))
        else:
            columns = {column.name: set() for column in create.this.expressions}
        name = f"{layer}.{path.stem}"
        schema.add_table(name, list(columns))
        lineage.update({f"{name}.{column}": list(found) for column, found in columns.items()})
json.dump(lineage, sys.stdout)
