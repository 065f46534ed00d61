@echo off
rem Starts Quadrille on Windows.
setlocal
set "QUADRILLE_PYTHON="
call :try py -3
call :try python
call :try python3
if defined QUADRILLE_PYTHON goto play
echo Quadrille needs Python 3.11 or newer. Install it from https://www.python.org/downloads/
pause
exit /b 1

:try
if defined QUADRILLE_PYTHON exit /b
call %* -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1
if "%ERRORLEVEL%"=="0" set "QUADRILLE_PYTHON=%*"
exit /b

:play
call %QUADRILLE_PYTHON% "%~dp0main.py" %*
set "STATUS=%ERRORLEVEL%"
if not "%STATUS%"=="0" pause
exit /b %STATUS%
