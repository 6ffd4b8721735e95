@echo off
rem Starts Kemiri on the Java in JAVA_HOME, or else on the PATH. KEMIRI_JAVA_OPTS adds options for the JVM.
setlocal
set "KEMIRI_JAVA=java"
if defined JAVA_HOME set "KEMIRI_JAVA=%JAVA_HOME%\bin\java.exe"
"%KEMIRI_JAVA%" -XX:-UsePerfData -XX:MaxRAMPercentage=75 -XX:InlineSmallCode=500 -XX:FreqInlineSize=120 -XX:LoopMaxUnroll=8 -XX:Tier4InvocationThreshold=50000 -XX:Tier4CompileThreshold=150000 -XX:Tier4BackEdgeThreshold=200000 %KEMIRI_JAVA_OPTS% -jar "%~dp0..\lib\kemiri-cli.jar" %*
exit /b %ERRORLEVEL%
