"""What pages share. No page imports another."""
