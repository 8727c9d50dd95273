@echo off
rem Makes tumbledown:// links open the game in this folder, for this user alone.
rem To undo that: reg delete HKCU\Software\Classes\tumbledown /f
setlocal
set key=HKCU\Software\Classes\tumbledown
reg add %key% /f /ve /d "URL:Tumbledown invite" >nul || goto end
reg add %key% /f /v "URL Protocol" /d "" >nul || goto end
rem Inside a quoted value, two quotes stand for one.
set "game=%~dp0tumbledown.exe"
reg add %key%\shell\open\command /f /ve /d "\"%game%\" \"%%1\"" >nul || goto end
echo Invites now open Tumbledown. If you move this folder, run this again.
:end
pause
