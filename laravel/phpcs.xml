<?xml version="1.0"?>
<ruleset name="mappy-mcp">
    <description>PSR-12, strict types, and PHP's own syntax check.</description>
    <file>.</file>
    <file>../server/tests/e2e/laravel</file>
    <exclude-pattern>*.blade.php</exclude-pattern>
    <exclude-pattern>*/storage/*</exclude-pattern>
    <arg name="extensions" value="php"/>
    <rule ref="PSR12"/>
    <rule ref="Generic.PHP.RequireStrictTypes"/>
    <rule ref="Generic.PHP.Syntax"/>
    <rule ref="Generic.Files.LineLength">
        <exclude-pattern>*/generated/*</exclude-pattern>
    </rule>
</ruleset>
