@echo off
rem Double-click to start Gyoji. cmd needs this file's CRLF line ends, and misreads anything but
rem ASCII on Japanese Windows, so the Japanese texts are in the launcher folder.
chcp 65001 >nul
title Gyoji
pushd "%~dp0"

if not exist pyproject.toml goto still_zipped
rem winget puts uv here, and a window that is open already does not see its new PATH.
set "PATH=%PATH%;%LOCALAPPDATA%\Microsoft\WinGet\Links"
call uv --version >nul 2>nul
if not errorlevel 1 goto start

type launcher\uv.txt
choice /c YN /m "Gyoji needs a program called uv. Install it now"
if errorlevel 2 goto no_uv
call winget install --id astral-sh.uv --exact
for /d %%D in ("%LOCALAPPDATA%\Microsoft\WinGet\Packages\astral-sh.uv*") do set "PATH=%PATH%;%%D"
call uv --version >nul 2>nul
if errorlevel 1 goto no_uv

:start
type launcher\wifi.txt
choice /c YN /m "Let in friends on the same Wi-Fi"
if "%errorlevel%"=="1" (set "LISTEN=0.0.0.0") else (set "LISTEN=127.0.0.1")
type launcher\starting.txt
echo The first start takes a few minutes. Keep this window open while you play.
call uv run --no-dev gyoji serve --host %LISTEN% %*
if errorlevel 1 pause
exit /b

:still_zipped
echo Right-click the ZIP and choose Extract All, then open start-gyoji.bat in the new folder.
pause
exit /b 1

:no_uv
type launcher\no-uv.txt
echo Install uv as this page says, then open start-gyoji.bat again.
echo https://docs.astral.sh/uv/getting-started/installation/
pause
exit /b 1
