; Installs for one user, with no administrator. /S is silent, and /D=FOLDER (last) says where.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\BNStudio"
!define FILE_TYPE "BNStudio.Network"
!define PROGRAM "$INSTDIR\BN Studio.exe"

Name "BN Studio"
BrandingText "BN Studio ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\BN Studio"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "BN Studio"
VIAddVersionKey FileDescription "BN Studio installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program's file cannot be opened for writing.
!macro RequireClosed path
  ${DoWhile} ${FileExists} "${path}"
    ClearErrors
    FileOpen $0 "${path}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Close BN Studio first." /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro RequireBothClosed
  !insertmacro RequireClosed "${PROGRAM}"
  !insertmacro RequireClosed "$INSTDIR\bnstudio.exe"
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RequireBothClosed
  ; An earlier version's libraries must not mix with these.
  ${If} ${FileExists} "$INSTDIR\Uninstall BN Studio.exe"
    ExecWait '"$INSTDIR\Uninstall BN Studio.exe" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${FILES}"
  WriteUninstaller "$INSTDIR\Uninstall BN Studio.exe"

  ; The shortcuts start in this folder.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\BN Studio.lnk" "${PROGRAM}"
  CreateShortcut "$SMPROGRAMS\BN Studio Commands.lnk" "$SYSDIR\cmd.exe" \
    '/k set "PATH=$INSTDIR;%PATH%" && bnstudio --help'

  WriteRegStr HKCU "Software\Classes\.bnjson" "" "${FILE_TYPE}"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "BN Studio network"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro AnnounceFileTypes

  WriteRegStr HKCU "${LISTING}" DisplayName "BN Studio"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall BN Studio.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall BN Studio.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RequireBothClosed
  !include "${REMOVAL}"
  Delete "$INSTDIR\Uninstall BN Studio.exe"
  RMDir "$INSTDIR"

  ; If a later copy went into another folder, the shortcuts and the file type are now its own.
  ReadRegStr $0 HKCU "${LISTING}" InstallLocation
  ${If} $0 == $INSTDIR
    Delete "$SMPROGRAMS\BN Studio.lnk"
    Delete "$SMPROGRAMS\BN Studio Commands.lnk"
    ReadRegStr $0 HKCU "Software\Classes\.bnjson" ""
    ${If} $0 == "${FILE_TYPE}"
      DeleteRegValue HKCU "Software\Classes\.bnjson" ""
      DeleteRegKey /ifempty HKCU "Software\Classes\.bnjson"
    ${EndIf}
    DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro AnnounceFileTypes
  ${EndIf}
SectionEnd
