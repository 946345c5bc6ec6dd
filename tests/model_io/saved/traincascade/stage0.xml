<?xml version="1.0"?>
<opencv_storage>
  <stage0>
    <maxWeakCount>3</maxWeakCount>
    <stageThreshold>0.4181100130081177</stageThreshold>
    <weakClassifiers>
      <_>
        <internalNodes>0 -1 852 -1073688560 -801112056 0 1342177296 -1610579838 -2147483648 -2147450744 -1819670518</internalNodes>
        <leafValues>-0.9009901285171509 0.6546762585639954</leafValues>
      </_>
      <_>
        <internalNodes>0 -1 1178 1216352260 -1073741568 1 -721289212 -2013265918 32768 155 -1819607031</internalNodes>
        <leafValues>-0.8882791996002197 0.6397004127502441</leafValues>
      </_>
      <_>
        <internalNodes>0 -1 792 -2113877376 1358954500 1 1493172224 -2147450880 -2147483648 200 -1022787446</internalNodes>
        <leafValues>-0.8093501329421997 0.6793997287750244</leafValues>
      </_>
    </weakClassifiers>
  </stage0>
</opencv_storage>
