<?xml version="1.0"?>
<opencv_storage>
  <cascade type_id="opencv-cascade-classifier">
    <stageType>BOOST</stageType>
    <featureType>HAAR</featureType>
    <height>16</height>
    <width>16</width>
    <stageParams>
      <maxWeakCount>4</maxWeakCount>
    </stageParams>
    <featureParams>
      <maxCatCount>0</maxCatCount>
      <featSize>1</featSize>
    </featureParams>
    <haarvest>
      <version>1</version>
      <minContrast>9.9</minContrast>
    </haarvest>
    <stageNum>2</stageNum>
    <stages>
      <_>
        <maxWeakCount>3</maxWeakCount>
        <stageThreshold>0.17755663394927979</stageThreshold>
        <weakClassifiers>
          <_>
            <internalNodes>1 0 0 0.009010162204504013
-1 -2 1 -0.008066035807132721</internalNodes>
            <leafValues>0.8918918967247009 0.30434781312942505 -1.</leafValues>
          </_>
          <_>
            <internalNodes>1 0 2 0.0069330232217907906
-1 -2 3 0.0019415586721152067</internalNodes>
            <leafValues>0.8011614680290222 -0.9226377010345459 1.</leafValues>
          </_>
          <_>
            <internalNodes>1 0 4 0.00133686198387295
-1 -2 5 0.01379174180328846</internalNodes>
            <leafValues>0.9510228633880615 -0.9279526472091675 0.5027941465377808</leafValues>
          </_>
        </weakClassifiers>
      </_>
      <_>
        <maxWeakCount>4</maxWeakCount>
        <stageThreshold>0.16096317768096924</stageThreshold>
        <weakClassifiers>
          <_>
            <internalNodes>0 1 6 0.005898307077586651
-1 -2 7 -0.0051679452881217</internalNodes>
            <leafValues>-0.7962962985038757 0.9595959782600403 -0.27272728085517883</leafValues>
          </_>
          <_>
            <internalNodes>1 0 8 -0.005723172798752785
-1 -2 1 -0.0049324482679367065</internalNodes>
            <leafValues>-0.7254701256752014 0.9610777497291565 -0.8231229186058044</leafValues>
          </_>
          <_>
            <internalNodes>0 1 9 0.004339822567999363
-1 -2 10 0.0012416820973157883</internalNodes>
            <leafValues>-0.7871641516685486 0.7809344530105591 -0.9540995359420776</leafValues>
          </_>
          <_>
            <internalNodes>1 0 2 0.010502733290195465
-1 -2 11 -0.0018231436843052506</internalNodes>
            <leafValues>0.7833458781242371 -0.12142543494701385 -1.</leafValues>
          </_>
        </weakClassifiers>
      </_>
    </stages>
    <features>
      <_>
        <rects>
          <_>4 5 3 6 -1.</_>
          <_>5 5 1 6 3.</_>
        </rects>
        <tilted>0</tilted>
      </_>
      <_>
        <rects>
          <_>5 3 6 3 -1.</_>
          <_>5 4 6 1 3.</_>
        </rects>
        <tilted>0</tilted>
      </_>
      <_>
        <rects>
          <_>5 4 6 3 -1.</_>
          <_>5 5 6 1 3.</_>
        </rects>
        <tilted>0</tilted>
      </_>
      <_>
        <rects>
          <_>10 4 2 2 -1.</_>
          <_>11 4 1 1 2.</_>
          <_>10 5 1 1 2.</_>
        </rects>
        <tilted>0</tilted>
      </_>
      <_>
        <rects>
          <_>4 4 2 2 -1.</_>
          <_>4 4 1 1 2.</_>
          <_>5 5 1 1 2.</_>
        </rects>
        <tilted>0</tilted>
      </_>
      <_>
        <rects>
          <_>5 8 5 4 -1.</_>
          <_>5 9 5 2 2.</_>
        </rects>
        <tilted>0</tilted>
      </_>
      <_>
        <rects>
          <_>5 9 4 3 -1.</_>
          <_>5 10 4 1 3.</_>
        </rects>
        <tilted>0</tilted>
      </_>
      <_>
        <rects>
          <_>3 5 3 4 -1.</_>
          <_>4 5 1 4 3.</_>
        </rects>
        <tilted>0</tilted>
      </_>
      <_>
        <rects>
          <_>6 10 5 3 -1.</_>
          <_>6 11 5 1 3.</_>
        </rects>
        <tilted>0</tilted>
      </_>
      <_>
        <rects>
          <_>4 9 8 3 -1.</_>
          <_>4 10 8 1 3.</_>
        </rects>
        <tilted>0</tilted>
      </_>
      <_>
        <rects>
          <_>1 0 1 2 -1.</_>
          <_>1 1 1 1 2.</_>
        </rects>
        <tilted>0</tilted>
      </_>
      <_>
        <rects>
          <_>10 7 3 4 -1.</_>
          <_>11 7 1 4 3.</_>
        </rects>
        <tilted>0</tilted>
      </_>
    </features>
  </cascade>
</opencv_storage>
