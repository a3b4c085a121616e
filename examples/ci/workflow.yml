# A gate for pull requests, with perfpipe as a submodule. Copy it to .github/workflows.
on: pull_request
jobs:
  performance:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 2, submodules: true}
      - uses: ./perfpipe/examples/ci
      - run: ci-compare --base HEAD^1 --build make --command ./bench
      - if: always()
        run: cat perf_results/report.md >> "$GITHUB_STEP_SUMMARY"
