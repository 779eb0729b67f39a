appId: dev.espalier.app
productName: Espalier
copyright: The Espalier authors. MIT licence.
artifactName: espalier-${version}-${os}-${arch}.${ext}
directories:
  output: dist
  buildResources: assets/icons
publish: null

files:
  - out/{main,preload,renderer,cli}/**
  - assets/sample/**
  - assets/icons/linux/256x256.png
  # The watcher is the one package that is not bundled. Its binaries come prebuilt.
  - '!node_modules/node-addon-api'
  - '!node_modules/@parcel/watcher/{src,scripts,binding.gyp,*.flow}'
npmRebuild: false
extraResources:
  - { from: LICENSE, to: LICENSE.txt }
  - { from: out/THIRD-PARTY-LICENCES.txt, to: THIRD-PARTY-LICENCES.txt }
electronLanguages: [en, en-US, en-GB]

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Flipping a fuse breaks the signature without which Apple silicon starts nothing.
  resetAdHocDarwinSignature: true

# A deb must name a homepage and a maintainer. A team that hands out builds can put its own here.
extraMetadata:
  homepage: file:///opt/Espalier
  desktopName: espalier.desktop
linux:
  maintainer: The Espalier authors
  executableName: espalier
  syncDesktopName: true
  icon: linux
  category: Development
  synopsis: Behaviour trees for game AI
  target: [AppImage, deb, tar.gz]
deb:
  packageCategory: devel
  # All else that Electron links against comes with these. Newer Debian and Ubuntu add t64 to some names.
  depends:
    - libgtk-3-0t64 | libgtk-3-0
    - libasound2t64 | libasound2
    - libgbm1
    - libnss3
    - libudev1
    - xdg-utils
  recommends: [git]

# Signed when CSC_LINK is set, and notarised when APPLE_ID is too.
mac:
  icon: icon.icns
  category: public.app-category.developer-tools
  darkModeSupport: true
  hardenedRuntime: true
  target:
    - { target: dmg, arch: [x64, arm64] }

# Signed when WIN_CSC_LINK is set.
win:
  icon: icon.ico
  target: [nsis, zip]
nsis:
  artifactName: espalier-${version}-setup-${arch}.${ext}
  oneClick: false
  allowToChangeInstallationDirectory: true
