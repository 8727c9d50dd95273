@echo off
rem Makes tumbledown:// links open the game in this folder, for this user alone.
rem To undo that: reg delete HKCU\Software\Classes\tumbledown /f
setlocal
set "game=%~dp0tumbledown.exe"
set key=HKCU\Software\Classes\tumbledown
rem Expanded late, a folder's name may hold any character.
setlocal EnableDelayedExpansion
reg add %key% /f /ve /d "URL:Tumbledown invite" >nul
reg add %key% /f /v "URL Protocol" /d "" >nul
reg add %key%\shell\open\command /f /ve /d "\"!game!\" \"%%1\"" >nul
if not errorlevel 1 echo Invites now open Tumbledown. If you move this folder, run this again.
pause
