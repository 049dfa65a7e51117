"""``hwsd-build agreement``."""

from pathlib import Path

import click

from hwsd_cli import options
from hwsd_cli.printing import show


@click.command("agreement", epilog=options.examples("hwsd-build agreement --annotations team"))
@options.annotations
@options.as_json
def command(annotations: Path, as_json: bool) -> None:
    """Report how far the annotators agree, and what they dispute."""
    from hwsd_builders.audit.agreement_report import report_agreement

    show(report_agreement(annotations), as_json)
