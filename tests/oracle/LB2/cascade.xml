<?xml version="1.0"?>
<opencv_storage>
<cascade>
  <stageType>BOOST</stageType>
  <featureType>HAAR</featureType>
  <height>8</height>
  <width>8</width>
  <stageParams>
    <boostType>LB</boostType>
    <minHitRate>9.9500000476837158e-01</minHitRate>
    <maxFalseAlarm>5.0000000000000000e-01</maxFalseAlarm>
    <weightTrimRate>9.4999999999999996e-01</weightTrimRate>
    <maxDepth>2</maxDepth>
    <maxWeakCount>100</maxWeakCount></stageParams>
  <featureParams>
    <maxCatCount>0</maxCatCount>
    <featSize>1</featSize>
    <mode>ALL</mode></featureParams>
  <stageNum>2</stageNum>
  <stages>
    <!-- stage 0 -->
    <_>
      <maxWeakCount>6</maxWeakCount>
      <stageThreshold>-1.5441493988037109e+00</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            1 2 2 1.2663282454013824e-01 0 -1 11 -1.6518399119377136e-01
            -2 -3 19 -4.9963146448135376e-02</internalNodes>
          <leafValues>
            1.3999999761581421e+00 -1.1309903860092163e+00
            1.5707317590713501e+00 6.4516127109527588e-02</leafValues></_>
        <_>
          <internalNodes>
            1 2 17 -1.3349393010139465e-01 0 -1 14
            -1.3241259381175041e-02 -2 -3 12 -1.0277999937534332e-01</internalNodes>
          <leafValues>
            -4.6798682212829590e-01 8.6064833402633667e-01
            3.5521814823150635e+00 -7.4440842866897583e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 18 6.3837736845016479e-02 0 -1 3 8.9065462350845337e-02
            -2 -3 22 -2.9472577571868896e-01</internalNodes>
          <leafValues>
            -1.1711113899946213e-01 9.1914927959442139e-01
            2.2692427635192871e+00 -1.3394064903259277e+00</leafValues></_>
        <_>
          <internalNodes>
            1 2 4 -2.4175754189491272e-01 0 -1 26
            -3.8501453399658203e-01 -2 -3 36 1.1735917627811432e-01</internalNodes>
          <leafValues>
            1.4252581596374512e+00 5.4458724334836006e-03
            -1.7780038118362427e+00 8.0786800384521484e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 20 -8.4736019372940063e-02 0 -1 15
            -9.2823266983032227e-02 -2 -3 21 -2.7206355333328247e-01</internalNodes>
          <leafValues>
            2.1850678920745850e+00 -1.3895301818847656e+00
            -9.7059106826782227e+00 -7.8089602291584015e-02</leafValues></_>
        <_>
          <internalNodes>
            1 2 35 4.4044894166290760e-03 0 -1 31 1.1986368894577026e-01
            -2 -3 30 2.1028369665145874e-01</internalNodes>
          <leafValues>
            5.6086146831512451e-01 -1.3677139282226562e+00
            -5.1525616645812988e-01 -10.</leafValues></_></weakClassifiers></_>
    <!-- stage 1 -->
    <_>
      <maxWeakCount>9</maxWeakCount>
      <stageThreshold>-1.7578369379043579e+00</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            1 2 1 1.0192981362342834e-01 0 -1 9 -6.7713782191276550e-02
            -2 -3 28 2.9389608651399612e-02</internalNodes>
          <leafValues>
            -1.1965811997652054e-01 -1.3737373352050781e+00
            1.3577982187271118e+00 -1.4925372600555420e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 24 -7.0375323295593262e-02 0 -1 32
            -2.0211046934127808e-01 -2 -3 6 1.1403392255306244e-01</internalNodes>
          <leafValues>
            2.5189189910888672e+00 -1.4323083162307739e+00
            -2.1427166461944580e-01 9.2002081871032715e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 37 -2.1017639338970184e-01 0 -1 0 2.4542622268199921e-02
            -2 -3 10 -3.8607157766819000e-02</internalNodes>
          <leafValues>
            1.9117014408111572e+00 5.8834824562072754e+00
            4.3061372637748718e-01 -4.8873776197433472e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 16 4.8810075968503952e-03 0 -1 38
            -1.7723751068115234e-01 -2 -3 23 -1.1411901563405991e-01</internalNodes>
          <leafValues>
            8.9784708023071289e+00 9.7516044974327087e-02
            2.6473033428192139e+00 -1.6110979318618774e+00</leafValues></_>
        <_>
          <internalNodes>
            1 2 34 -2.8150361031293869e-02 0 -1 29
            -4.1329640895128250e-02 -2 -3 13 -3.5516238212585449e-01</internalNodes>
          <leafValues>
            -1.5485002994537354e+00 -8.6146909743547440e-03
            7.5856149196624756e-01 -2.7720123529434204e-01</leafValues></_>
        <_>
          <internalNodes>
            0 1 27 -1.8967485427856445e-01 -1 -2 25
            3.3231757581233978e-02</internalNodes>
          <leafValues>
            -4.0831160545349121e+00 3.2652780413627625e-01
            -6.5692555904388428e-01</leafValues></_>
        <_>
          <internalNodes>
            1 0 7 3.3591204881668091e-01 -1 -2 2 1.7554172873497009e-01</internalNodes>
          <leafValues>
            5.6470370292663574e+00 -3.2728382945060730e-01
            4.5645388960838318e-01</leafValues></_>
        <_>
          <internalNodes>
            1 0 33 1.7383380234241486e-01 -1 -2 5
            -2.9812166094779968e-01</internalNodes>
          <leafValues>
            7.1243896484375000e+00 9.8652523756027222e-01
            -2.1340698003768921e-01</leafValues></_>
        <_>
          <internalNodes>
            0 1 39 -3.1935876607894897e-01 -1 -2 8
            -5.0184212625026703e-02</internalNodes>
          <leafValues>
            6.6598300933837891e+00 4.4213220477104187e-01
            -3.6472639441490173e-01</leafValues></_></weakClassifiers></_></stages>
  <features>
    <_>
      <rects>
        <_>
          0 0 3 1 -1.</_>
        <_>
          1 0 1 1 2.</_></rects>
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
          0 2 7 3 -1.</_>
        <_>
          0 3 7 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 2 8 6 -1.</_>
        <_>
          0 5 8 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 3 8 2 -1.</_>
        <_>
          2 3 4 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 0 4 8 -1.</_>
        <_>
          1 4 4 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 1 2 6 -1.</_>
        <_>
          1 4 2 3 2.</_></rects>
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
          1 3 2 4 -1.</_>
        <_>
          1 5 2 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 3 3 4 -1.</_>
        <_>
          1 5 3 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 4 1 4 -1.</_>
        <_>
          1 6 1 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 3 7 -1.</_>
        <_>
          3 0 1 7 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 2 2 -1.</_>
        <_>
          2 1 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 3 3 -1.</_>
        <_>
          2 1 3 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 1 3 1 -1.</_>
        <_>
          3 1 1 1 2.</_></rects>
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
          2 2 2 6 -1.</_>
        <_>
          2 5 2 3 2.</_></rects>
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
          2 3 1 4 -1.</_>
        <_>
          2 4 1 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 4 2 3 -1.</_>
        <_>
          2 5 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 4 3 3 -1.</_>
        <_>
          2 5 3 1 2.</_></rects>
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
          3 0 4 2 -1.</_>
        <_>
          3 1 4 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 1 1 6 -1.</_>
        <_>
          3 4 1 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 1 3 5 -1.</_>
        <_>
          4 1 1 5 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 2 2 6 -1.</_>
        <_>
          3 2 1 3 2.</_>
        <_>
          4 5 1 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 2 5 6 -1.</_>
        <_>
          3 5 5 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 3 1 3 -1.</_>
        <_>
          2 4 1 1 3.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          3 3 4 3 -1.</_>
        <_>
          5 3 2 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 4 5 4 -1.</_>
        <_>
          3 5 5 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 0 1 6 -1.</_>
        <_>
          4 2 1 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 0 2 2 -1.</_>
        <_>
          4 0 2 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          4 4 2 1 -1.</_>
        <_>
          4 4 1 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          4 4 4 1 -1.</_>
        <_>
          6 4 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 2 3 6 -1.</_>
        <_>
          5 5 3 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 3 2 3 -1.</_>
        <_>
          5 4 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 4 3 1 -1.</_>
        <_>
          6 4 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          6 0 2 6 -1.</_>
        <_>
          6 0 2 3 2.</_></rects>
      <tilted>1</tilted></_></features></cascade>
</opencv_storage>
