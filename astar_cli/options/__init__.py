"""Options. Each is declared once, and its flag, key, keyword, help and checks follow from that."""
