"""All the SQL: the schema, the one write path, the undo journal and the outbox."""
