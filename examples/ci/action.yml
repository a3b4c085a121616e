name: perfpipe
description: Puts perfpipe's tools on PATH, from a bundle or from a build that is cached.
inputs:
  bundle:
    description: The path or URL of what `make bundle` made. Without it, the sources around this file are built.
    default: ''
  sha256:
    description: The checksum that the bundle must have.
    default: ''
runs:
  using: composite
  steps:
    - id: sources
      if: inputs.bundle == ''
      shell: bash
      # hashFiles sees only the workspace, and an action may lie outside it.
      run: |
        cd "$GITHUB_ACTION_PATH/../.."
        digest=$(find Makefile install.mk .ci cmd completions examples lib man /etc/os-release -xtype f -print0 |
          LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum)
        echo "key=perfpipe-$(uname -m)-${digest%% *}" >>"$GITHUB_OUTPUT"
    - id: cache
      if: inputs.bundle == ''
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.sources.outputs.key }}
        path: ${{ runner.temp }}/perfpipe.tar.gz
    - if: inputs.bundle == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        build=$(mktemp -d "$RUNNER_TEMP/perfpipe.XXXXXX")
        make -s -j"$(nproc)" -C "$GITHUB_ACTION_PATH/../.." BUILD="$build" deps bundle
        mv "$build"/*.tar.gz "$RUNNER_TEMP/perfpipe.tar.gz"
    # Now, since actions/cache would save nothing from a job whose gate is red.
    - if: inputs.bundle == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.sources.outputs.key }}
        path: ${{ runner.temp }}/perfpipe.tar.gz
    - shell: bash
      env:
        BUNDLE: ${{ inputs.bundle }}
        SHA256: ${{ inputs.sha256 }}
      run: |
        file=$RUNNER_TEMP/perfpipe.tar.gz
        case $BUNDLE in
        http://* | https://*) curl --fail --silent --show-error --location --globoff --retry 3 --output "$file" "$BUNDLE" ;;
        ?*) file=$BUNDLE ;;
        esac
        found=$(sha256sum <"$file")
        if [ -n "$SHA256" ] && [ "${found%% *}" != "${SHA256,,}" ]; then
          echo "perfpipe: the bundle's sha256 is ${found%% *}, not $SHA256" >&2
          exit 2
        fi
        prefix=$(mktemp -d "$RUNNER_TEMP/perfpipe.XXXXXX")
        tar -C "$prefix" --strip-components 1 -xz <"$file"
        # A bundle for another architecture or a newer glibc fails here, and not in the gate.
        "$prefix/bin/benchgate" --version
        echo "$prefix/bin" >>"$GITHUB_PATH"
