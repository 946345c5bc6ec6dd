<?xml version="1.0"?>
<opencv_storage>
<cascade>
  <stageType>BOOST</stageType>
  <featureType>HAAR</featureType>
  <height>8</height>
  <width>8</width>
  <stageParams>
    <boostType>DAB</boostType>
    <minHitRate>9.9500000476837158e-01</minHitRate>
    <maxFalseAlarm>5.0000000000000000e-01</maxFalseAlarm>
    <weightTrimRate>9.4999999999999996e-01</weightTrimRate>
    <maxDepth>1</maxDepth>
    <maxWeakCount>100</maxWeakCount></stageParams>
  <featureParams>
    <maxCatCount>0</maxCatCount>
    <featSize>1</featSize>
    <mode>ALL</mode></featureParams>
  <stageNum>2</stageNum>
  <stages>
    <!-- stage 0 -->
    <_>
      <maxWeakCount>12</maxWeakCount>
      <stageThreshold>-2.0923283100128174e+00</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            0 -1 3 1.2561258673667908e-01</internalNodes>
          <leafValues>
            -1.2177461385726929e+00 1.2177461385726929e+00</leafValues></_>
        <_>
          <internalNodes>
            0 -1 6 -3.4615598618984222e-02</internalNodes>
          <leafValues>
            8.2292747497558594e-01 -8.2292747497558594e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 12 4.9967110157012939e-02</internalNodes>
          <leafValues>
            -4.6737048029899597e-01 4.6737048029899597e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 15 -1.3349393010139465e-01</internalNodes>
          <leafValues>
            4.9958300590515137e-01 -4.9958300590515137e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 4 8.9073032140731812e-02</internalNodes>
          <leafValues>
            -5.3257983922958374e-01 5.3257983922958374e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 18 4.7083240933716297e-03</internalNodes>
          <leafValues>
            -5.4787826538085938e-01 5.4787826538085938e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 26 -2.0937946438789368e-01</internalNodes>
          <leafValues>
            4.8368203639984131e-01 -4.8368203639984131e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 5 -2.3070101439952850e-01</internalNodes>
          <leafValues>
            4.5621186494827271e-01 -4.5621186494827271e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 17 -1.4619408175349236e-02</internalNodes>
          <leafValues>
            4.2410516738891602e-01 -4.2410516738891602e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 27 2.6819088961929083e-03</internalNodes>
          <leafValues>
            -4.1797611117362976e-01 4.1797611117362976e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 1 2.4941783398389816e-02</internalNodes>
          <leafValues>
            4.8134762048721313e-01 -4.8134762048721313e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 24 6.0402736067771912e-02</internalNodes>
          <leafValues>
            -4.5089864730834961e-01 4.5089864730834961e-01</leafValues></_></weakClassifiers></_>
    <!-- stage 1 -->
    <_>
      <maxWeakCount>17</maxWeakCount>
      <stageThreshold>-1.8075981140136719e+00</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            0 -1 2 9.9786072969436646e-02</internalNodes>
          <leafValues>
            -9.9462258815765381e-01 9.9462258815765381e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 16 -1.0193087160587311e-01</internalNodes>
          <leafValues>
            7.2393846511840820e-01 -7.2393846511840820e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 12 4.8219282180070877e-02</internalNodes>
          <leafValues>
            -5.9566521644592285e-01 5.9566521644592285e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 7 -1.5931215137243271e-02</internalNodes>
          <leafValues>
            -5.6498700380325317e-01 5.6498700380325317e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 9 -6.8912193179130554e-02</internalNodes>
          <leafValues>
            4.7357782721519470e-01 -4.7357782721519470e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 21 -2.4494910612702370e-02</internalNodes>
          <leafValues>
            -4.7299811244010925e-01 4.7299811244010925e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 13 -6.7779473960399628e-02</internalNodes>
          <leafValues>
            4.4283139705657959e-01 -4.4283139705657959e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 11 -3.0429774522781372e-01</internalNodes>
          <leafValues>
            5.0508868694305420e-01 -5.0508868694305420e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 10 -2.9383618384599686e-02</internalNodes>
          <leafValues>
            -4.2422097921371460e-01 4.2422097921371460e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 8 -6.9289237260818481e-01</internalNodes>
          <leafValues>
            4.0462118387222290e-01 -4.0462118387222290e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 19 -4.0613815188407898e-02</internalNodes>
          <leafValues>
            4.1954293847084045e-01 -4.1954293847084045e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 14 6.0103489086031914e-03</internalNodes>
          <leafValues>
            4.9669638276100159e-01 -4.9669638276100159e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 0 2.7005841955542564e-02</internalNodes>
          <leafValues>
            -4.0181627869606018e-01 4.0181627869606018e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 23 1.7927572131156921e-02</internalNodes>
          <leafValues>
            4.6929258108139038e-01 -4.6929258108139038e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 22 7.4034435674548149e-03</internalNodes>
          <leafValues>
            4.2740043997764587e-01 -4.2740043997764587e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 25 -1.9709442555904388e-01</internalNodes>
          <leafValues>
            4.1755717992782593e-01 -4.1755717992782593e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 20 -1.7733560875058174e-02</internalNodes>
          <leafValues>
            -4.1270571947097778e-01 4.1270571947097778e-01</leafValues></_></weakClassifiers></_></stages>
  <features>
    <_>
      <rects>
        <_>
          0 0 1 4 -1.</_>
        <_>
          0 2 1 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 1 1 4 -1.</_>
        <_>
          0 2 1 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 1 8 3 -1.</_>
        <_>
          2 1 4 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 1 8 4 -1.</_>
        <_>
          2 1 4 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 2 6 4 -1.</_>
        <_>
          3 2 3 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 2 5 3 -1.</_>
        <_>
          0 3 5 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 2 6 6 -1.</_>
        <_>
          0 5 6 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 4 8 4 -1.</_>
        <_>
          2 4 4 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 1 6 6 -1.</_>
        <_>
          1 3 6 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 1 6 6 -1.</_>
        <_>
          1 4 6 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 2 7 2 -1.</_>
        <_>
          1 3 7 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 4 7 3 -1.</_>
        <_>
          1 5 7 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 6 2 -1.</_>
        <_>
          2 1 6 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 1 2 1 -1.</_>
        <_>
          2 1 1 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          2 1 6 1 -1.</_>
        <_>
          5 1 3 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 3 3 -1.</_>
        <_>
          3 2 1 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 4 6 -1.</_>
        <_>
          2 5 4 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 3 1 2 -1.</_>
        <_>
          2 4 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 5 6 3 -1.</_>
        <_>
          5 5 3 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 7 3 1 -1.</_>
        <_>
          3 7 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 0 2 8 -1.</_>
        <_>
          4 0 1 8 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 3 3 4 -1.</_>
        <_>
          3 4 3 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 4 3 2 -1.</_>
        <_>
          3 5 3 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 0 2 4 -1.</_>
        <_>
          4 0 1 4 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          4 2 4 2 -1.</_>
        <_>
          4 2 2 2 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          4 3 3 3 -1.</_>
        <_>
          4 4 3 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 0 3 4 -1.</_>
        <_>
          6 0 1 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 4 3 1 -1.</_>
        <_>
          6 5 1 1 3.</_></rects>
      <tilted>1</tilted></_></features></cascade>
</opencv_storage>
