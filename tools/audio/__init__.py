"""The scores and recipes that the files in sounds/ are made from."""
