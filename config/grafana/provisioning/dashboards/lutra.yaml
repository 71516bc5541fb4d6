apiVersion: 1
providers:
  - name: lutra
    folder: Lutra
    type: file
    options:
      path: $LUTRA_DASHBOARDS
