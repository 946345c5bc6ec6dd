<?xml version="1.0"?>
<opencv_storage>
  <cascade type_id="opencv-cascade-classifier">
    <stageType>BOOST</stageType>
    <featureType>LBP</featureType>
    <height>16</height>
    <width>16</width>
    <stageParams>
      <boostType>GAB</boostType>
      <minHitRate>0.9950000047683716</minHitRate>
      <maxFalseAlarm>0.009999999776482582</maxFalseAlarm>
      <weightTrimRate>0.95</weightTrimRate>
      <maxDepth>1</maxDepth>
      <maxWeakCount>3</maxWeakCount>
    </stageParams>
    <featureParams>
      <maxCatCount>256</maxCatCount>
      <featSize>1</featSize>
    </featureParams>
    <haarvest>
      <version>1</version>
      <minContrast>10.</minContrast>
    </haarvest>
    <stageNum>2</stageNum>
    <stages>
      <_>
        <maxWeakCount>3</maxWeakCount>
        <stageThreshold>0.4181100130081177</stageThreshold>
        <weakClassifiers>
          <_>
            <internalNodes>0 -1 0 -1073688560 -801112056 0 1342177296 -1610579838 -2147483648 -2147450744 -1819670518</internalNodes>
            <leafValues>-0.9009901285171509 0.6546762585639954</leafValues>
          </_>
          <_>
            <internalNodes>0 -1 1 1216352260 -1073741568 1 -721289212 -2013265918 32768 155 -1819607031</internalNodes>
            <leafValues>-0.8882791996002197 0.6397004127502441</leafValues>
          </_>
          <_>
            <internalNodes>0 -1 2 -2113877376 1358954500 1 1493172224 -2147450880 -2147483648 200 -1022787446</internalNodes>
            <leafValues>-0.8093501329421997 0.6793997287750244</leafValues>
          </_>
        </weakClassifiers>
      </_>
      <_>
        <maxWeakCount>3</maxWeakCount>
        <stageThreshold>0.5803037881851196</stageThreshold>
        <weakClassifiers>
          <_>
            <internalNodes>0 -1 3 -268386160 1359020032 131080 -1795031036 35465 32768 8552584 -1588920312</internalNodes>
            <leafValues>-0.6515151262283325 0.7962962985038757</leafValues>
          </_>
          <_>
            <internalNodes>0 -1 4 -1744797670 -1073659904 -2147483648 -1065353216 32776 -1342177280 -2013233024 -1845264374</internalNodes>
            <leafValues>-0.8489975333213806 0.6041207313537598</leafValues>
          </_>
          <_>
            <internalNodes>0 -1 5 -771716143 244318544 4288 1342242817 -1341635840 -1979711488 16779399 319389961</internalNodes>
            <leafValues>-0.8030797839164734 0.6330050230026245</leafValues>
          </_>
        </weakClassifiers>
      </_>
    </stages>
    <features>
      <_>
        <rect>4 9 1 1</rect>
      </_>
      <_>
        <rect>7 4 2 1</rect>
      </_>
      <_>
        <rect>4 4 1 1</rect>
      </_>
      <_>
        <rect>9 9 1 1</rect>
      </_>
      <_>
        <rect>4 6 1 1</rect>
      </_>
      <_>
        <rect>0 1 3 2</rect>
      </_>
    </features>
  </cascade>
</opencv_storage>
