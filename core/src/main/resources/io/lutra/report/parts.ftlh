<#function percent share><#return (100 * share)?string("0.00") + "%"></#function>
<#function score value><#return value?string("0.0000")></#function>

<#macro page title>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>${title}</title>
<style>
  body { font: 15px/1.5 system-ui, sans-serif; color: #1f2937; background: #fff; max-width: 70rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
  h1, h2, h3 { line-height: 1.2; margin: 1.4em 0 .5em; }
  summary { font-size: 1.3rem; font-weight: 600; cursor: pointer; border-top: 1px solid #d1d5db; padding: .7rem 0; }
  table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
  th, td { padding: .25rem .7rem; text-align: right; border-bottom: 1px solid #e5e7eb; }
  td { white-space: nowrap; }
  th:first-child, td.text { text-align: left; white-space: normal; }
  th { min-width: 4em; }
  caption { text-align: left; font-weight: 600; padding: .3rem .7rem; }
  .row { display: flex; flex-wrap: wrap; gap: 1rem 2rem; align-items: flex-start; margin: 1rem 0; overflow-x: auto; }
  .quiet, figcaption { color: #4b5563; font-size: .87rem; }
  .right { background: #dcfce7; }
  .wrong { background: #fee2e2; }
  .chip { display: inline-block; background: #f3f4f6; border-radius: .25rem; padding: 0 .4rem; margin: .1rem; font-size: .87rem; }
  .swatch { display: inline-block; width: .8em; height: .8em; border-radius: .15em; }
  figure { margin: 0; width: 15rem; }
  figure img { width: 15rem; height: 15rem; image-rendering: pixelated; border: 1px solid #d1d5db; display: block; }
  figure.chart { width: 33rem; max-width: 100%; }
  svg text { font-size: 12px; fill: #4b5563; }
</style>
</head>
<body>
<h1>${title}</h1>
<#nested>
</body>
</html>
</#macro>

<#assign inks = ["#2563eb", "#dc2626", "#16a34a", "#d97706", "#9333ea", "#0891b2", "#db2777", "#65a30d", "#92400e", "#1e3a8a", "#eab308", "#134e4a", "#fb7185", "#a78bfa", "#111827"]>
<#function across at><#return (64 + 440 * at)?string("0.#")></#function>
<#function up at><#return (250 - 226 * at)?string("0.#")></#function>

<#macro chart it>
<figure class="chart">
  <svg viewBox="0 0 528 296" role="img" aria-label="${it.yTitle} against ${it.xTitle}">
    <#list it.yTicks as tick>
      <line x1="${across(0)}" x2="${across(1)}" y1="${up(tick.at)}" y2="${up(tick.at)}" stroke="#e5e7eb"/>
      <text x="58" y="${up(tick.at)}" dy="4" text-anchor="end">${tick.label}</text>
    </#list>
    <#list it.xTicks as tick><text x="${across(tick.at)}" y="268" text-anchor="middle">${tick.label}</text></#list>
    <#list it.marks as mark>
      <line x1="${across(mark.at)}" x2="${across(mark.at)}" y1="${up(0)}" y2="8" stroke="#9ca3af" stroke-dasharray="3"/>
      <text x="${across(mark.at)}" dx="4" y="17">${mark.label}</text>
    </#list>
    <text x="${across(0.5)}" y="288" text-anchor="middle">${it.xTitle}</text>
    <text transform="translate(12 ${up(0.5)}) rotate(-90)" text-anchor="middle">${it.yTitle}</text>
    <#list it.series as line>
      <#if line.x?size == 1>
        <circle cx="${across(line.x[0])}" cy="${up(line.y[0])}" r="5" fill="${inks[line?index]}"><title>${line.name}</title></circle>
      <#else>
        <polyline fill="none" stroke-width="2" stroke="${inks[line?index]}" points="<#list line.x as x>${across(x)},${up(line.y[x?index])} </#list>"/>
      </#if>
    </#list>
  </svg>
  <figcaption><#list it.series as line><span class="chip"><span class="swatch" style="background: ${inks[line?index]}"></span> ${line.name}</span></#list></figcaption>
</figure>
</#macro>

<#macro scoreTitles><th>Accuracy</th><th>Balanced accuracy</th><th>Macro-F1</th><th>False alarms</th></#macro>
<#macro scoreCells it><td>${score(it.accuracy)}</td><td>${score(it.balancedAccuracy)}</td><td>${score(it.macroF1)}</td><td>${percent(it.falseAlarmRate)}</td></#macro>
