<#import "parts.ftlh" as parts>
<#macro results experiment sizeTitle>
  <table>
    <caption>Tuned to ${experiment.tuning}</caption>
    <tr><th>Model</th><@parts.scoreTitles/><th>${sizeTitle}</th></tr>
    <#list experiment.paper as result>
      <tr><th>${result.model}</th><@parts.scoreCells result.scores/><td>${result.size}</td></tr>
    </#list>
    <tr class="right"><th>Lutra</th><@parts.scoreCells experiment.lutra.scores/><td>${experiment.lutra.size} entries</td></tr>
  </table>
</#macro>
<@parts.page "The two papers, on the data at hand">
<#list tables as table>
  <h2>${table.title}</h2>
  <div class="row"><@results table "Multiplications"/></div>
  <h2>Figure 5: training, and training again at a pruning rate of 0.8</h2>
  <div class="row"><#list curves as chart><@parts.chart chart/></#list></div>
</#list>
<#list panels as panel>
  <h2>${panel.title}</h2>
  <div class="row"><@parts.chart panelCharts[panel?index]/><@results panel "Entries"/></div>
</#list>
</@parts.page>
