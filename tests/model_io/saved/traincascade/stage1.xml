<?xml version="1.0"?>
<opencv_storage>
  <stage1>
    <maxWeakCount>3</maxWeakCount>
    <stageThreshold>0.5803037881851196</stageThreshold>
    <weakClassifiers>
      <_>
        <internalNodes>0 -1 1386 -268386160 1359020032 131080 -1795031036 35465 32768 8552584 -1588920312</internalNodes>
        <leafValues>-0.6515151262283325 0.7962962985038757</leafValues>
      </_>
      <_>
        <internalNodes>0 -1 820 -1744797670 -1073659904 -2147483648 -1065353216 32776 -1342177280 -2013233024 -1845264374</internalNodes>
        <leafValues>-0.8489975333213806 0.6041207313537598</leafValues>
      </_>
      <_>
        <internalNodes>0 -1 36 -771716143 244318544 4288 1342242817 -1341635840 -1979711488 16779399 319389961</internalNodes>
        <leafValues>-0.8030797839164734 0.6330050230026245</leafValues>
      </_>
    </weakClassifiers>
  </stage1>
</opencv_storage>
