@echo off
rem Starts Quadrille on Windows.
setlocal
rem A double-click inside a ZIP unpacks this file alone, into a temporary folder.
if exist "%~dp0main.py" goto find
echo Quadrille cannot start from inside a ZIP file, or away from its folder.
echo Extract it first: right-click the ZIP, choose "Extract All", and open Quadrille.bat in the new folder.
pause
exit /b 1

:find
set "QUADRILLE_PYTHON="
rem Only a Python for x64 has every library. The set-up advises 3.13, so that goes before a newer one.
set "SUITS='AMD64' in sys.version"
call :try py -V:3.13
call :try py -3
call :try python
call :try python3
rem Any other Python gets as far as saying what it lacks.
set "SUITS=True"
call :try py -3
call :try python
call :try python3
if defined QUADRILLE_PYTHON goto play
echo Quadrille needs Python 3.11 or newer. Install it from https://www.python.org/downloads/
pause
exit /b 1

:try
if defined QUADRILLE_PYTHON exit /b
call %* -c "import sys; sys.exit(sys.version_info < (3, 11) or not %SUITS%)" >nul 2>&1
if "%ERRORLEVEL%"=="0" set "QUADRILLE_PYTHON=%*"
exit /b

:play
call %QUADRILLE_PYTHON% "%~dp0main.py" %*
set "STATUS=%ERRORLEVEL%"
if not "%STATUS%"=="0" pause
exit /b %STATUS%
