@echo off
rem Starts Quadrille on Windows.
setlocal
for %%P in ("py -3" python python3) do (
    call %%~P -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && (
        set "QUADRILLE_PYTHON=%%~P"
        goto play
    )
)
echo Quadrille needs Python 3.11 or newer. Install it from https://www.python.org/downloads/
pause
exit /b 1

:play
call %QUADRILLE_PYTHON% "%~dp0main.py" %*
set "STATUS=%ERRORLEVEL%"
if not "%STATUS%"=="0" pause
exit /b %STATUS%
