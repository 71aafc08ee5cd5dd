"""Scored sets, and the prepared answers by which they join a conversation."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "scored_set",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("athlete_id", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("posted_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("exercise_id", sa.Integer(), nullable=False),
        sa.Column("weight_kg", sa.Float(), nullable=True),
        sa.Column("assessment", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["athlete_id"], ["athlete.id"], name=op.f("fk_scored_set_athlete_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_scored_set")),
    )
    with op.batch_alter_table("scored_set") as batch_op:
        batch_op.create_index(batch_op.f("ix_scored_set_athlete_id"), ["athlete_id"], unique=False)

    with op.batch_alter_table("conversation") as batch_op:
        batch_op.add_column(sa.Column("active_at", sa.DateTime(timezone=True), nullable=True))

    with op.batch_alter_table("turn") as batch_op:
        batch_op.add_column(sa.Column("prepared", sa.JSON(), nullable=True))
