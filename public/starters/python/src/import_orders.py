"""Totals the orders in orders.csv, and logs what happens to each."""

import csv
import logging
from decimal import Decimal, InvalidOperation
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
log = logging.getLogger("orders")


def total_of(row):
    return Decimal(row["price"]) * int(row["quantity"])


def import_orders(path):
    imported = 0
    with path.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            try:
                total = total_of(row)
            except (InvalidOperation, ValueError):
                log.exception("order rejected order=%s shop=%s", row["order"], row["shop"])
                continue
            if total == 0:
                log.warning("order is empty order=%s shop=%s", row["order"], row["shop"])
            log.info("order imported order=%s shop=%s total=%s", row["order"], row["shop"], total)
            imported += 1
    return imported


if __name__ == "__main__":
    (ROOT / "logs").mkdir(exist_ok=True)
    logging.basicConfig(
        filename=ROOT / "logs" / "import.log",
        level=logging.INFO,
        format="%(asctime)s - %(name)s - %(levelname)s - %(message)s",
    )
    log.info("import started")
    log.info("import finished imported=%d", import_orders(ROOT / "orders.csv"))
