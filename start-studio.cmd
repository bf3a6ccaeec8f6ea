@echo off
rem Opens mapgen's studio on Windows: double-click it. docs\hosting.md has the steps.
setlocal
title mapgen studio

if not exist "%~dp0pyproject.toml" goto installed
uv --version >nul 2>nul
if errorlevel 1 goto installed
echo Starting the studio. The first start downloads what it needs, which can take some minutes.
uv tool run --python 3.11 --from "%~dp0." mapgen studio %*
goto ended

:installed
mapgen --version >nul 2>nul
if errorlevel 1 goto missing
mapgen studio %*

:ended
if not errorlevel 1 exit /b 0
rem Without a pause, the window would close on the error.
pause
exit /b 1

:missing
if not exist "%~dp0pyproject.toml" echo Unpack the whole download, and start this file in its folder.
echo mapgen needs the program uv. To install it, open Terminal or PowerShell and enter:
echo.
echo     winget install --id=astral-sh.uv -e
echo.
echo Then double-click this file again.
pause
exit /b 1
