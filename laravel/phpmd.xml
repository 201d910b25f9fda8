<?xml version="1.0"?>
<ruleset name="mappy-mcp">
    <description>Undefined and unused code, and methods that have grown too complex.</description>
    <exclude-pattern>*/generated/*</exclude-pattern>
    <rule ref="rulesets/unusedcode.xml/UnusedLocalVariable"/>
    <rule ref="rulesets/unusedcode.xml/UnusedPrivateField"/>
    <rule ref="rulesets/cleancode.xml/UndefinedVariable"/>
    <rule ref="rulesets/cleancode.xml/DuplicatedArrayKey"/>
    <rule ref="rulesets/cleancode.xml/ErrorControlOperator"/>
    <rule ref="rulesets/codesize.xml/CyclomaticComplexity"/>
    <rule ref="rulesets/design.xml/EvalExpression"/>
    <rule ref="rulesets/design.xml/DevelopmentCodeFragment"/>
    <rule ref="rulesets/design.xml/EmptyCatchBlock"/>
</ruleset>
