"""A short answer to each part, as a good candidate writes it. `show --solution` prints these.

Each file is named after its part's folder, imports nothing from the kit, and uses the method that
the part's hints describe.
"""
