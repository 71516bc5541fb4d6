<#import "parts.ftlh" as parts>
<@parts.page "Lutra training report">
<p>Trained on ${trainingRows} rows of <b>${source}</b>.
<#if heldOutRows gt 0>
  The scores are those of the tables, on ${heldOutRows} other rows of the same data. They run higher than on new traffic, which <code>lutra evaluate</code> measures.
<#else>
  No rows were held out, so the scores are on the training rows and say little of new traffic.
</#if>
</p>
<div class="row">
<table>
  <tr><th>Model</th><@parts.scoreTitles/><th>Entries</th><th>Lookups</th></tr>
  <#list sections as model>
    <tr><th>${model.name}<#if model.name == defaultModel> (default)</#if></th><@parts.scoreCells model.scores/><td>${model.entries}</td><td>${model.lookups?round}</td></tr>
  </#list>
</table>
</div>
<div class="row"><#list tradeOffs as chart><@parts.chart chart/></#list></div>

<#list sections as model>
<details<#if model.name == defaultModel> open</#if>>
  <summary>${model.name}</summary>
  <h3>Learning curves</h3>
  <div class="row"><#list model.curves as chart><@parts.chart chart/></#list></div>
  <div class="row">
    <table>
      <caption>Confusion: true class by row, verdict by column</caption>
      <tr><th></th><#list classes as name><th>${name}</th></#list></tr>
      <#list classes as truth>
        <tr><th>${truth}</th>
        <#list classes as given>
          <#assign count = model.confusion.count(truth?index, given?index)?round>
          <td<#if count gt 0> class="${(truth?index == given?index)?then('right', 'wrong')}"</#if>>${count}</td>
        </#list>
        </tr>
      </#list>
    </table>
    <table>
      <caption>Each class</caption>
      <tr><th></th><th>Rows</th><th>Precision</th><th>Recall</th><th>F1</th></tr>
      <#list model.byClass as one>
        <tr><th>${one.name}</th><td>${one.rows}</td><td>${parts.score(one.precision)}</td><td>${parts.score(one.recall)}</td><td>${parts.score(one.f1)}</td></tr>
      </#list>
    </table>
  </div>
  <h3>Ranges and their codes</h3>
  <table>
    <#list model.bins as input>
      <tr><th style="min-width: 9em">${input.feature}</th><td class="text"><#list input.ranges as range><span class="chip">${range.values} &rarr; <b>${range.code}</b></span></#list></td></tr>
    </#list>
  </table>
  <h3>Tables</h3>
  <p class="quiet">A pale cell needs no entry. In a cascade a colour is an output, and the last table's are
    <#list classes as name><span class="chip"><span class="swatch" style="background: ${colours[name?index]}"></span> ${name}</span></#list>.
    In a network, blue weights are positive and red ones negative.</p>
  <div class="row">
    <#list model.pictures as picture>
      <figure>
        <img alt="${picture.name}" src="data:image/png;base64,${picture.png}">
        <figcaption><b>${picture.name}</b>: ${picture.entries} of ${picture.cells} cells.<br>Down: ${picture.rows}.<#if picture.columns?has_content> Across: ${picture.columns}.</#if></figcaption>
      </figure>
    </#list>
  </div>
</details>
</#list>
</@parts.page>
