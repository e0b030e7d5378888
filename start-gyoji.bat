@echo off
rem Double-click to start Gyoji. This file is UTF-8, and cmd needs its CRLF line ends.
chcp 65001 >nul
title Gyoji
pushd "%~dp0"

if not exist pyproject.toml goto still_zipped
where uv >nul 2>nul
if errorlevel 1 goto no_uv

echo 同じWi-Fiの友だちも入れるようにしますか? (Y/N)
choice /c YN /m "Let in friends on the same Wi-Fi"
if errorlevel 2 (set "LISTEN=127.0.0.1") else (set "LISTEN=0.0.0.0")

echo 初回は準備に数分かかります。遊んでいる間、この画面は閉じないでください (Ctrl+C: 終了)
echo The first start takes a few minutes. Keep this window open while you play.
uv run --no-dev gyoji serve --host %LISTEN% %*
if errorlevel 1 pause
exit /b

:still_zipped
echo 先にZIPを右クリックして「すべて展開」し、できたフォルダーから開いてください (start-gyoji.bat)
echo Right-click the ZIP and choose Extract All, then open start-gyoji.bat in the new folder.
pause
exit /b 1

:no_uv
echo Gyojiを動かすには uv が必要です。「ターミナル」で次の1行を実行してから、もう一度開いてください (start-gyoji.bat)
echo Gyoji needs uv. Run this line in Terminal, then open start-gyoji.bat again.
echo.
echo     winget install --id astral-sh.uv -e
echo.
echo https://docs.astral.sh/uv/getting-started/installation/
pause
exit /b 1
