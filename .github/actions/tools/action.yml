name: Tools
description: Sets up Node and .NET. Each runner has a C++ compiler and CMake already.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
        cache: npm
    - uses: actions/setup-dotnet@v4
      with:
        dotnet-version: 8.0.x
      env:
        # Beside the runner's own SDKs the newest would be used, and it lacks the netstandard reference pack.
        DOTNET_INSTALL_DIR: ${{ runner.temp }}/dotnet
