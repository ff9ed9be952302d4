# Put the git URL of pacproof in the repository variable PACPROOF_URL, or install from a
# checkout with `pip install ./path/to/pacproof`.
name: Proofs
on: [push, pull_request]
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install "git+${{ vars.PACPROOF_URL }}"
      - run: pacproof check theorems --locked
