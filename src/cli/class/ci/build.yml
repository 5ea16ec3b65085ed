      - name: Find tentti's source
        id: source
        env:
          URL: @URL@
          REVISION: @REVISION@
        run: |
          if [ -z "$URL" ]; then
            echo "::error::Set the Actions variable TENTTI_GIT_URL to the git URL of tentti."
            exit 1
          fi
          if [ -z "$REVISION" ]; then
            REVISION=$(git ls-remote --exit-code "$URL" HEAD)
            REVISION=${REVISION%%[[:space:]]*}
          fi
          printf 'url=%s\nrevision=%s\n' "$URL" "$REVISION" >> "$GITHUB_OUTPUT"
          echo "$HOME/.tentti/bin" >> "$GITHUB_PATH"
      - uses: actions/cache/restore@v4
        id: built
        with:
          path: ~/.tentti
          key: tentti-${{ runner.os }}-${{ steps.source.outputs.revision }}
      - name: Build tentti
        if: steps.built.outputs.cache-hit != 'true'
        env:
          URL: ${{ steps.source.outputs.url }}
          REVISION: ${{ steps.source.outputs.revision }}
        run: |
          cargo install --locked --git "$URL" --rev "$REVISION" --root "$HOME/.tentti" --bin tentti
      # Saved at once: the usual save at the end is skipped when the check fails.
      - uses: actions/cache/save@v4
        if: steps.built.outputs.cache-hit != 'true'
        with:
          path: ~/.tentti
          key: ${{ steps.built.outputs.cache-primary-key }}
