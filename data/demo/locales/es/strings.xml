<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="app_name" translatable="false">Zorro</string>
    <string name="found">El zorro encuentra el sombrero de la abuela.</string>
    <string name="sold">El granjero vende %1$s en el mercado.</string>
</resources>
